import type { RegionKind } from '../../../core/index.ts';
import type { Role } from '../../view-model.ts';

export type Access = 'read' | 'write' | 'fault';

export interface Entry {
  address: number;
  shortAddress: string;
  name: string;
  value: string;
  about: string;
  role?: Role;
  touched?: Access;
  /** Whether the next instruction lies in it. */
  running?: boolean;
  /** The address of the entry that it points into. */
  pointsTo?: number;
}

export interface RegionRow {
  kind: RegionKind;
  address: string;
  name: string;
  permissions: string;
  about: string;
  /** The registers that point into it. */
  markers: string[];
  touched?: Access;
  entries: Entry[];
}

export interface MapView {
  /** Highest first. */
  regions: RegionRow[];
  note: string;
}

export interface MapDimensions {
  title: string;
  order: string;
  marks: Record<Access, string>;
  /** How many entries each region has space for. */
  entryCounts: number[];
  longestNote: string;
}
