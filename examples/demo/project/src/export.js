export const COLUMNS = ['order', 'total'];
