import { describeSignedAndUnsigned } from '../../shared/descriptions.ts';

export const eitherSign = describeSignedAndUnsigned({ s: ['有符号', '有符号'], u: ['无符号', '无符号'] });
