import { describeSignedAndUnsigned } from '../../shared/descriptions.ts';

export const eitherSign = describeSignedAndUnsigned({ s: ['signed', 'Signed '], u: ['unsigned', 'Unsigned '] });
