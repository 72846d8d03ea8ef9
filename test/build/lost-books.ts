/** Its months are in no reader's language, so it looks like a book and can give no record. */
export const unreadableBook = (payee = 'Wrenfold Mill') =>
  ['Frimaire', 'Nivose', 'Pluviose']
    .map((month, at) => `${at + 3} ${month} 2021  ${payee}  1${at}.50\n`)
    .join('');

/** Its dates fit either order and its first amount is a list price, so only its owner can say how to read it. */
export const tildeBook = (month = '05') =>
  ['Wrenfold Mill', 'Ondine Couriers', 'Halvorsen Power']
    .map((payee, at) => `0${at + 1}/${month}/2021~9${at}.00~${payee}~-1${at}.50\n`)
    .join('');
