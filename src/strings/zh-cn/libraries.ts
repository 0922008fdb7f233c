import type * as english from '../en/libraries.ts';
import { formatGrouped } from '../shared/numbers.ts';

const TRANSFERS = { call: '调用了', jump: '跳转到', return: '返回到' };

export const libraries: typeof english.libraries = {
  crossed: ({ entered, routine, steps, left, destination }) =>
    `程序自己的代码${TRANSFERS[entered]} \`${routine}\`。库代码执行了 ${formatGrouped(steps)} 步，然后${TRANSFERS[left]} \`${destination}\`。`,
};
