/** A job's table as lines of text: the cells on the desk, then the answers, with `~` for one that is open. */
export function answersOf({ rows, desk }) {
  return rows.map(({ row, facts, tolerated }) => {
    const given = row ? desk.segmentAt({ id: row }).row.cells.map(({ text }) => text) : [];
    const answers = facts.map(({ state, value }) => (state === 'graded' ? value : '~'));
    return tolerated ? `tolerated ${facts[0].value}` : [...given, ...answers].join(' | ');
  });
}
