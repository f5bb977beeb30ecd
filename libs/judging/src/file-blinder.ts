import type { Artifact, CaseContent, Message, ResponseContent } from '@tiebreak/contracts';
import { artifactsIn, unsignedLines } from '@tiebreak/contracts/shown-files';
import { rewriteAddedLines } from './added-lines';
import {
  frameworkPlaceIn,
  lineWithoutTrailer,
  maskFrameworkFiles,
  maskWorkspace,
  withoutTrailers,
} from './boilerplate';
import { maskInFiles, type NameMask } from './names-in-files';
import { type Maker, PLACEHOLDER } from './self-naming';
import { sourcesText } from './sources-text';
import { messagesOf } from './turns';

/** A line of `.gitignore` or the like that holds nothing else. */
const MASKED_ENTRY = /^\/?\[name\][/*]*\s*$/;

/**
 * Takes out of agents' files, and of what they say about them, whatever tells who made them. Both sides are masked
 * alike: if only one had `import [name]`, the other's `import acme` would tell its vendor.
 */
export class FileBlinder {
  private readonly asked: string;
  private readonly casePaths: Set<string>;
  private readonly casePlaces: Set<string | undefined>;
  private readonly maskNames: NameMask;
  private readonly keepsTrailers: boolean;

  constructor(
    private readonly caseContent: CaseContent,
    responses: ResponseContent[],
    makers: readonly (Maker | undefined)[],
  ) {
    const { messages, followUps, context, files = [] } = caseContent;
    this.asked = [...messages.map(({ content }) => content), ...followUps, sourcesText(context)].join('\n');
    const edited = artifactsIn(responses.flatMap(messagesOf)).filter(({ change }) => change !== 'added');
    this.casePaths = new Set([...files, ...edited].map(({ path }) => path));
    this.casePlaces = new Set([...this.casePaths].map(frameworkPlaceIn));
    const taskText = [
      this.asked,
      ...[...this.casePaths].filter((path) => !frameworkPlaceIn(path)),
      ...edited.map(({ diff = '' }) => diff.replace(/^\+.*/gm, '')),
    ].join('\n');
    this.maskNames = maskInFiles(
      makers.filter((maker) => maker !== undefined),
      taskText,
    );
    this.keepsTrailers = /co-authored-by/i.test(this.asked);
  }

  /** A framework's own file, which the case neither had nor asked for. */
  isBoilerplate(path: string): boolean {
    const place = frameworkPlaceIn(path);
    return place !== undefined && !this.casePlaces.has(place) && !this.isAskedFor(place.split('/').at(-1)!);
  }

  path(path: string): string {
    return this.casePaths.has(path) ? path : this.maskNames(path, PLACEHOLDER);
  }

  text(text: string, placeholder = PLACEHOLDER): string {
    const masked = this.mask(text, placeholder);
    return this.keepsTrailers ? masked : withoutTrailers(masked);
  }

  readonly message = (message: Message): Message => {
    const { role, content, toolCalls, sources, artifacts } = message;
    if (role === 'user' && this.caseContent.followUps.includes(content)) return message;
    return {
      ...message,
      content: this.text(content),
      toolCalls: toolCalls?.map((call) => ({
        ...call,
        name: this.maskNames(call.name, PLACEHOLDER),
        arguments: this.text(call.arguments),
      })),
      sources: sources?.map(({ title, url, text }) => ({
        title: title && this.text(title),
        url: url && this.text(url),
        text: this.text(text),
      })),
      // Sorted again, or a path's place in the list would tell the first letter of a name.
      artifacts: artifacts
        ?.flatMap((artifact) => this.artifact(artifact) ?? [])
        .sort((x, y) => Number(x.path > y.path) - Number(x.path < y.path)),
    };
  };

  private artifact(artifact: Artifact): Artifact | undefined {
    if (this.isBoilerplate(artifact.path)) return undefined;
    const { file, diff } = artifact;
    const path = this.path(artifact.path);
    const lines = unsignedLines(diff);
    if (!diff || !file || this.text(lines) === lines) return { ...artifact, path };
    // The size is that of the masked file, or it would tell the length of a name.
    let { size } = file;
    const masked = rewriteAddedLines(diff, (line) => {
      const shown = this.line(line);
      if (shown !== line)
        size += (shown === undefined ? -1 : Buffer.byteLength(shown)) - Buffer.byteLength(line);
      return shown;
    });
    if (masked === '') return undefined;
    return { ...artifact, path, diff: masked, file: { ...file, size: Math.max(0, size) } };
  }

  private line(line: string): string | undefined {
    const masked = this.mask(line);
    if (masked !== line && MASKED_ENTRY.test(masked) && frameworkPlaceIn(line.replace(/[*\s]+$/, '')))
      return undefined;
    return this.keepsTrailers ? masked : lineWithoutTrailer(masked);
  }

  private mask(text: string, placeholder = PLACEHOLDER): string {
    const rest = maskFrameworkFiles(maskWorkspace(text), placeholder, (name) => this.isAskedFor(name));
    return this.maskNames(rest, placeholder);
  }

  private isAskedFor(name: string): boolean {
    return this.asked.includes(name);
  }
}

/** Undefined for a battle without files, in which only a response that introduces itself is masked. */
export function fileBlinderFor(...given: ConstructorParameters<typeof FileBlinder>): FileBlinder | undefined {
  const [{ files }, responses] = given;
  const hasFiles = files !== undefined || artifactsIn(responses.flatMap(messagesOf)).length > 0;
  return hasFiles ? new FileBlinder(...given) : undefined;
}
