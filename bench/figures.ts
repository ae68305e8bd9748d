/** How the parts write their figures. */

export const verdict = (holds: boolean): string => (holds ? 'met' : 'MISSED');

export const millions = (rate: number): string => `${(rate / 1e6).toFixed(2)} M pairs/s`;
