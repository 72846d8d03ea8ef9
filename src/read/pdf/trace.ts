import type { PDFDocumentProxy, PDFPageProxy } from 'pdfjs-dist';
import { z } from 'zod';
import type { Box } from '../../model/content.js';
import type { Point } from '../layout/geometry.js';
import type { Clip, Drawing, Paint, Picture } from './drawing.js';
import { loadPdfjs } from './library.js';
import {
  compose,
  IDENTITY,
  type Matrix,
  matrixOf,
  outlinesOf,
  rectangle,
  type Shape,
  shapeOf,
} from './shapes.js';
import {
  INITIAL_TEXT,
  type Shown,
  startLine,
  type TextState,
  type Typeface,
  Typesetter,
} from './typesetter.js';

/** Says which of a file's layers are switched on. */
export type Layers = Awaited<ReturnType<PDFDocumentProxy['getOptionalContentConfig']>>;

/** What is taken from an annotation's appearance. A form field's text comes from its value instead. */
export type AnnotationUse = 'all' | 'paint' | 'nothing';

interface Ink {
  colour?: string;
  alpha: number;
  /** A gradient covers its whole area, while a tiled pattern may have gaps. */
  isGradient?: boolean;
}

interface State extends TextState {
  matrix: Matrix;
  clip?: Clip;
  fill: Ink;
  stroke: Ink;
  penWidth: number;
  dashed: boolean;
  blend: string;
  masked: boolean;
  /** How the transparency groups that hold it are themselves painted. */
  group: { alpha: number; blend: string; masked: boolean };
  /** It draws a soft mask, and so nothing on the page. */
  offPage: boolean;
}

type Operators = Awaited<ReturnType<typeof loadPdfjs>>['OPS'];
type Group = { matrix: Matrix | null; bbox: number[] | null; smask: unknown };

const NORMAL = 'source-over';
const OPAQUE_FROM = 0.9;
const FAINTEST = 0.02;
/** In points. A thinner line hides no letter, though it may strike one out. */
const THIN = 2.5;

const fontSchema = z.object({
  name: z.string().catch(''),
  fallbackName: z.string().catch(''),
  fontMatrix: z.array(z.number()).catch([]),
  bbox: z.array(z.number()).catch([]),
  vertical: z.boolean().catch(false),
  isType3Font: z.boolean().catch(false),
});

/** Follows a page's operators without drawing them, to learn where each glyph and each paint lands. */
export async function tracePage(
  page: PDFPageProxy,
  layers: Layers,
  annotations: Map<string, AnnotationUse>,
): Promise<Drawing> {
  const { OPS, AnnotationMode } = await loadPdfjs();
  const annotationMode = annotations.size > 0 ? AnnotationMode.ENABLE : AnnotationMode.DISABLE;
  const { fnArray, argsArray } = await page.getOperatorList({ annotationMode });
  const faces = new Map<string, Typeface | undefined>();
  for (let at = fnArray.indexOf(OPS.dependency); at >= 0; at = fnArray.indexOf(OPS.dependency, at + 1)) {
    const id: string = argsArray[at][0];
    if (/^g_\w+_f\w+$/.test(id) && !faces.has(id))
      faces.set(id, typefaceOf(await new Promise((resolve) => page.commonObjs.get(id, resolve))));
  }
  const { transform, width, height } = page.getViewport({ scale: 1 });
  const tracer = new Tracer(OPS, matrixOf(transform), faces, layers, annotations);
  for (let at = 0; at < fnArray.length; at++) tracer.obey(fnArray[at] as number, argsArray[at] ?? []);
  return { width, height, glyphs: tracer.typesetter.glyphs, paints: tracer.paints, rules: tracer.rules };
}

function typefaceOf(loaded: unknown): Typeface | undefined {
  const font = fontSchema.safeParse(loaded).data;
  if (!font) return undefined;
  const [unit = 0.001, , , rise = 0.001] = font.fontMatrix;
  const [, bottom = 0, , top = 0] = font.bbox;
  const { name, vertical, isType3Font: drawn } = font;
  const em = drawn && unit !== 0.001 ? Math.abs((top - bottom) * rise) || 1 : 1;
  return { name, monospaced: font.fallbackName === 'monospace', unit, em, vertical, drawn };
}

class Tracer {
  readonly typesetter = new Typesetter();
  readonly paints: Paint[] = [];
  readonly rules: Box[] = [];
  private state: State;
  private saved: State[] = [];
  /** For each open piece of marked content, whether it is shown. */
  private marked: boolean[] = [];
  private pendingClip?: { evenOdd: boolean };
  private use?: AnnotationUse;

  constructor(
    private readonly ops: Operators,
    private readonly base: Matrix,
    private readonly faces: Map<string, Typeface | undefined>,
    private readonly layers: Layers,
    private readonly annotations: Map<string, AnnotationUse>,
  ) {
    this.state = this.initialState();
  }

  obey(operator: number, args: unknown[]): void {
    if (!this.obeyText(operator, args) && !this.obeyPaint(operator, args)) this.obeyState(operator, args);
  }

  private obeyText(operator: number, args: unknown[]): boolean {
    const { ops, state } = this;
    const { 0: first = 0, 1: second = 0 } = args as number[];
    if (operator === ops.showText) this.showText(args[0] as Shown[]);
    else if (operator === ops.beginText || operator === ops.setTextMatrix) {
      state.line = matrixOf(args[0] as number[] | undefined);
      state.advance = 0;
    } else if (operator === ops.moveText) startLine(state, first, second);
    else if (operator === ops.setLeadingMoveText) {
      state.leading = -second;
      startLine(state, first, second);
    } else if (operator === ops.nextLine) startLine(state, 0, -state.leading);
    else if (operator === ops.setFont) this.setFont(args);
    else if (operator === ops.setCharSpacing) state.letterSpacing = first;
    else if (operator === ops.setWordSpacing) state.wordSpacing = first;
    else if (operator === ops.setHScale) state.stretch = first / 100;
    else if (operator === ops.setLeading) state.leading = first;
    else if (operator === ops.setTextRise) state.rise = first;
    else if (operator === ops.setTextRenderingMode) state.mode = first;
    else return false;
    return true;
  }

  private obeyPaint(operator: number, args: unknown[]): boolean {
    const { ops } = this;
    const { matrix, fill, clip } = this.state;
    const picture = (source?: unknown): void =>
      this.paint(rectangle(matrix), { alpha: fill.alpha }, { matrix, source });
    if (operator === ops.constructPath)
      this.paintPath(args[0] as number, (args[1] as (number[] | null)[])[0]);
    else if (operator === ops.paintImageXObject || operator === ops.paintInlineImageXObject) picture(args[0]);
    else if (operator === ops.paintImageMaskXObject) picture();
    else if (operator === ops.paintSolidColorImageMask) this.fill(rectangle(matrix));
    else if (operator === ops.shadingFill && clip)
      this.paint(clip.shape, { alpha: fill.alpha, isGradient: true });
    else if (operator === ops.shadingFill) this.paint(rectangle(IDENTITY, [0, 0, 1e6, 1e6]), { alpha: 0.5 });
    else return false;
    return true;
  }

  private obeyState(operator: number, args: unknown[]): void {
    const { ops, state } = this;
    const { 0: first, 1: second } = args;
    if (operator === ops.save) this.save();
    else if (operator === ops.restore || operator === ops.paintFormXObjectEnd || operator === ops.endGroup)
      this.state = this.saved.pop() ?? state;
    else if (operator === ops.transform) state.matrix = compose(state.matrix, matrixOf(args as number[]));
    else if (operator === ops.setFillRGBColor) state.fill = { ...state.fill, colour: String(first) };
    else if (operator === ops.setStrokeRGBColor) state.stroke = { ...state.stroke, colour: String(first) };
    else if (operator === ops.setFillColorN || operator === ops.setFillTransparent)
      state.fill = { alpha: state.fill.alpha, isGradient: first === 'Shading' };
    else if (operator === ops.setStrokeColorN || operator === ops.setStrokeTransparent)
      state.stroke = { alpha: state.stroke.alpha };
    else if (operator === ops.setLineWidth) this.set('LW', first);
    else if (operator === ops.setDash) this.set('D', args);
    else if (operator === ops.setGState)
      for (const [key, value] of first as [string, unknown][]) this.set(key, value);
    else if (operator === ops.clip || operator === ops.eoClip)
      this.pendingClip = { evenOdd: operator === ops.eoClip };
    else if (operator === ops.paintFormXObjectBegin)
      this.beginForm(first as number[] | null, second as number[] | null);
    else if (operator === ops.beginGroup) this.beginGroup(first as Group);
    else if (operator === ops.beginAnnotation) this.beginAnnotation(args);
    else if (operator === ops.endMarkedContent) this.marked.pop();
    else if (operator === ops.beginMarkedContent || operator === ops.beginMarkedContentProps) {
      const isOn = first !== 'OC' || !second || this.layers.isVisible(second);
      this.marked.push(isOn && this.marked.at(-1) !== false);
    }
  }

  private initialState(): State {
    const ink = { colour: '#000000', alpha: 1 };
    const plain = { blend: NORMAL, masked: false };
    const pen = { penWidth: 1, dashed: false };
    return {
      ...INITIAL_TEXT,
      ...plain,
      ...pen,
      matrix: this.base,
      fill: ink,
      stroke: ink,
      group: { ...plain, alpha: 1 },
      offPage: false,
    };
  }

  private get isShown(): boolean {
    return !this.state.offPage && this.marked.at(-1) !== false && this.use !== 'nothing';
  }

  private save(): void {
    this.saved.push({ ...this.state });
  }

  private set(key: string, value: unknown): void {
    const { state } = this;
    if (key === 'ca') state.fill = { ...state.fill, alpha: Number(value) };
    else if (key === 'CA') state.stroke = { ...state.stroke, alpha: Number(value) };
    else if (key === 'LW') state.penWidth = Number(value);
    else if (key === 'D') state.dashed = Number((value as number[][])[0]?.length) > 0;
    else if (key === 'BM') state.blend = String(value);
    else if (key === 'SMask') state.masked = Boolean(value);
    else if (key === 'Font') this.setFont(value as unknown[]);
  }

  private setFont([id, size]: unknown[]): void {
    this.state.face = this.faces.get(String(id));
    this.state.fontSize = Number(size);
  }

  private clipTo(shape: Shape): void {
    this.state.clip = { shape, outer: this.state.clip };
  }

  private beginForm(matrix: number[] | null, bounds: number[] | null): void {
    this.save();
    this.state.matrix = compose(this.state.matrix, matrixOf(matrix));
    if (bounds) this.clipTo(rectangle(this.state.matrix, bounds));
  }

  private beginGroup({ matrix, bbox, smask }: Group): void {
    this.save();
    const { state } = this;
    const { group, fill, stroke } = state;
    if (bbox) this.clipTo(rectangle(compose(state.matrix, matrixOf(matrix)), bbox));
    state.offPage ||= Boolean(smask);
    state.group = {
      alpha: group.alpha * fill.alpha,
      blend: this.blend,
      masked: group.masked || state.masked,
    };
    Object.assign(state, {
      blend: NORMAL,
      masked: false,
      fill: { ...fill, alpha: 1 },
      stroke: { ...stroke, alpha: 1 },
    });
  }

  private beginAnnotation([id, ...placing]: unknown[]): void {
    const [bounds, transform, matrix] = placing as (number[] | null)[];
    [this.state, this.saved, this.marked] = [this.initialState(), [], []];
    this.use = this.annotations.get(String(id)) ?? 'nothing';
    if (bounds) this.clipTo(rectangle(this.base, bounds));
    this.state.matrix = compose(compose(this.base, matrixOf(transform)), matrixOf(matrix));
  }

  private get blend(): string {
    return this.state.blend === NORMAL ? this.state.group.blend : this.state.blend;
  }

  private showText(items: Shown[]): void {
    const { state } = this;
    const { mode, fill, stroke, group, clip } = state;
    const inks = [[fill], [stroke], [fill, stroke], []][mode & 3] ?? [];
    // Letters that only clip are filled by whatever is painted next, and a Type 3 glyph may bring its own colour.
    const colours = (mode === 7 ? [{ alpha: 1 }] : inks)
      .filter(({ alpha }) => alpha * group.alpha > FAINTEST)
      .map(({ colour }: Ink) => (this.blend === NORMAL && !state.face?.drawn ? colour : undefined));
    const look = { colours, clip, depth: this.paints.length, annotated: this.use !== undefined };
    this.typesetter.show(items, state, state.matrix, this.isShown && this.use !== 'paint' ? look : undefined);
  }

  private paintPath(operator: number, path: number[] | null | undefined): void {
    const { ops, state, pendingClip } = this;
    const outlines = outlinesOf(path ?? [], state.matrix);
    const fillsEvenOdd = [ops.eoFill, ops.eoFillStroke, ops.closeEOFillStroke].includes(operator);
    const fills = fillsEvenOdd || [ops.fill, ops.fillStroke, ops.closeFillStroke].includes(operator);
    if (fills) this.fill(shapeOf(outlines, { evenOdd: fillsEvenOdd }));
    if (![ops.fill, ops.eoFill, ops.endPath].includes(operator)) this.stroke(outlines);
    if (pendingClip && path) this.clipTo(shapeOf(outlines, pendingClip));
    this.pendingClip = undefined;
  }

  private fill(shape: Shape): void {
    if (Math.min(shape.box.width, shape.box.height) < THIN) this.rule(shape.box, this.state.fill);
    else this.paint(shape, this.state.fill);
  }

  private stroke(outlines: Point[][]): void {
    const { matrix, stroke, dashed } = this.state;
    const penWidth = this.state.penWidth * Math.sqrt(Math.abs(matrix[0] * matrix[3] - matrix[1] * matrix[2]));
    if (dashed) return;
    if (penWidth >= THIN) this.paint(shapeOf(outlines, { penWidth }), stroke);
    else for (const outline of outlines) this.rule(shapeOf([outline]).box, stroke);
  }

  private rule(box: Box, { colour, alpha }: Ink): void {
    const isThin = Math.min(box.width, box.height) < THIN;
    if (this.isShown && isThin && alpha > FAINTEST && colour !== '#ffffff') this.rules.push(box);
  }

  private paint(shape: Shape, { colour, alpha, isGradient = false }: Ink, picture?: Picture): void {
    const { clip, group, masked } = this.state;
    if (!this.isShown || alpha * group.alpha <= FAINTEST) return;
    // A highlighter multiplies, which hides nothing unless its ink is black.
    const replaces =
      this.blend === NORMAL || (/multiply|darken/.test(this.blend) && /^#(?:[01].){3}$/.test(colour ?? ''));
    const isSolid = colour !== undefined || isGradient || picture?.source !== undefined;
    const opaque = isSolid && replaces && alpha * group.alpha >= OPAQUE_FROM && !masked && !group.masked;
    const annotated = this.use === 'all';
    this.paints.push({ shape, clip, colour, opaque, picture, depth: this.paints.length, annotated });
  }
}
