// What only the pages about prototypes need, as one download.
export { HOME_TARGETS, parsePrototypeUnder, layOutCallUnder } from './compare.ts';
export { CONVENTIONS, isConventionName } from '../../abi/conventions.ts';
export { returnAddressSize, STACK_POINTERS } from '../../abi/transfer.ts';
export { parseTypeEncoding } from './type-encoding.ts';
export { getDataModel } from '../../abi/types.ts';
