import { axisX, axisY, cell, text } from '@observablehq/plot';
import { colourOf, type Tone } from './colours';
import { labelWidth, shortened } from './label-width';
import { PlotView, useWidth } from './plot-view';
import { usePrinting, useUnfolding } from './printing';

export interface MatrixCell {
  row: string;
  column: string;
  text: string;
  title: string;
  tone: Tone;
  /** From 0 to 1. */
  strength: number;
  href: string | undefined;
}

const FOLDED = 12;
const CELL = { least: 17, withText: 38, withName: 120, most: 200, height: 36 };
/** What one sheet of paper holds. */
const SHEET = { rows: 60, columns: 15, rowHeight: 17 };

const fillOf = ({ tone, strength }: MatrixCell) =>
  `color-mix(in srgb, ${colourOf(tone)} ${Math.round(12 + 43 * strength)}%, var(--surface))`;

const chunks = <Item,>(items: Item[], size: number) =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));

interface BlockProps {
  rows: string[];
  columns: string[];
  cells: MatrixCell[];
  /** All the names, whose places number the columns that are too narrow for a name. */
  names: string[];
  room: number;
  onPaper?: boolean;
}

function Block({ rows, columns, cells: allCells, names, room, onPaper }: BlockProps) {
  const [inRows, inColumns] = [new Set(rows), new Set(columns)];
  const cells = allCells.filter(({ row, column }) => inRows.has(row) && inColumns.has(column));
  if (onPaper && cells.length === 0) return null;
  const numberOf = (name: string) => String(names.indexOf(name) + 1);
  const longest = Math.max(...rows.map(labelWidth));
  const marginLeft = Math.min(longest + 44, Math.max(116, room / 3.5));
  const least = onPaper || columns.length <= FOLDED ? CELL.withText : CELL.least;
  const size = Math.min(
    CELL.most,
    Math.max(least, (room - marginLeft) / (onPaper ? SHEET.columns : columns.length)),
  );
  const named = !onPaper && size >= Math.min(CELL.withName, longest + 6);
  const rowLabel = (name: string) => {
    const number = named ? '' : ` · ${numberOf(name)}`;
    return shortened(name, marginLeft - 8 - labelWidth(number)) + number;
  };
  const label = { tickSize: 0, tickPadding: 8 };
  const at = { x: 'column', y: 'row' };
  const options = {
    width: room && Math.floor(marginLeft + size * columns.length),
    height: 24 + (onPaper ? SHEET.rowHeight : Math.min(size, CELL.height)) * rows.length,
    margin: 0,
    marginTop: 24,
    marginLeft,
    padding: 0,
    x: { domain: columns, label: null, type: 'band' as const, round: false },
    y: { domain: rows, label: null, type: 'band' as const, round: false },
    color: { type: 'identity' as const },
    marks: [
      axisX({
        ...label,
        anchor: 'top',
        tickFormat: (name: string) => (named ? shortened(name, size - 6) : numberOf(name)),
      }),
      axisY({ ...label, fill: 'var(--ink)', tickFormat: rowLabel }),
      cell(cells, {
        ...at,
        fill: fillOf,
        inset: 1,
        r: 4,
        title: 'title',
        href: 'href',
      }),
      size >= CELL.withText
        ? text(cells, { ...at, text: 'text', fill: 'var(--ink)', pointerEvents: 'none' })
        : null,
    ],
  };
  return <PlotView options={options} />;
}

/** Every name against every other. A pair without a cell stays blank. */
export function MatrixChart({ names, cells }: { names: string[]; cells: MatrixCell[] }) {
  const [ref, room] = useWidth();
  const { shown, button } = useUnfolding(names, FOLDED);
  const needsSheets = usePrinting() && names.length > FOLDED;
  const common = { names, cells, room };
  return (
    <>
      <div
        ref={ref}
        className="matrix"
        role="group"
        aria-label="A matrix. Its table has the figures."
        tabIndex={0}
      >
        {needsSheets ? (
          chunks(names, SHEET.rows).flatMap((rows, down) =>
            chunks(names, SHEET.columns).map((columns, across) => (
              <Block key={`${down} ${across}`} {...common} {...{ rows, columns }} onPaper />
            )),
          )
        ) : (
          <Block {...common} rows={shown} columns={shown} />
        )}
      </div>
      {button}
    </>
  );
}
