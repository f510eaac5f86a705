// The editor of programs: CodeMirror, taught the language.

import { type CompletionContext, autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { StreamLanguage, bracketMatching, syntaxHighlighting, syntaxTree } from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { Annotation } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { html } from "../dom";
import { Engine, Refusal, explain } from "../engine";

const KEYWORDS = ["and", "assert", "else", "false", "for", "if", "in", "not", "or", "then", "true"];
const NAME = /[\p{L}_][\p{L}\d_]*/u;
/** Syntax is checked when typing has paused for so many milliseconds. */
const PAUSE = 600;

interface Help {
  name: string;
  usage: string;
  summary: string;
}

/** It only colours. What a program means, and what is wrong with it, is for the engine to say. */
const language = StreamLanguage.define({
  token(stream) {
    if (stream.match(/^#.*/)) return "comment";
    if (stream.match(/^("([^"\\]|\\.)*"?|'([^'\\]|\\.)*'?)/)) return "string";
    if (stream.match(/^\d[\d_]*(\.\d+)?/)) return "number";
    if (stream.match(new RegExp(`^${NAME.source}`, "u"))) {
      return KEYWORDS.includes(stream.current()) ? "keyword" : stream.peek() === "(" ? "labelName" : "variableName";
    }
    stream.next();
    return null;
  },
  languageData: { commentTokens: { line: "#" } },
});

/** Marks a change that was not typed. */
const replacement = Annotation.define<true>();

export class Editor {
  /** It is never given a program to run, so it always answers at once. */
  private readonly engine = new Engine();
  private readonly view: EditorView;
  /** A finger and a keyboard cannot point at the underline to read it. */
  private readonly mistake = html("p", { class: "fault" });
  readonly element = html("div", { class: "editor" }, this.mistake);
  private builtIn?: Promise<Help[]>;
  private timer?: number;

  constructor(doc: string, onEdit: (text: string) => void, onRun: () => void) {
    const run = () => {
      onRun();
      return true;
    };
    const extensions = [
      lineNumbers(),
      history(),
      language,
      syntaxHighlighting(classHighlighter),
      bracketMatching(),
      closeBrackets(),
      autocompletion({ override: [(context) => this.complete(context)], icons: false }),
      keymap.of([
        { key: "Mod-Enter", run },
        { key: "Ctrl-Enter", run },
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Program", tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, transactions }) => {
        if (!docChanged) return;
        clearTimeout(this.timer);
        this.timer = window.setTimeout(() => void this.check(), PAUSE);
        if (!transactions.some((change) => change.annotation(replacement))) onEdit(this.text);
      }),
    ];
    this.view = new EditorView({ doc, extensions });
    this.element.prepend(this.view.dom);
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Ctrl+Z undoes it, like any edit. */
  replace(insert: string) {
    const changes = { from: 0, to: this.view.state.doc.length, insert };
    this.view.dispatch({ changes, annotations: [replacement.of(true), isolateHistory.of("full")] });
    this.underline(this.text);
  }

  /** Marks the place of an error in a program, or none. Nothing happens if the program has been edited since. */
  underline(program: string, error?: Refusal) {
    if (program !== this.text) return;
    clearTimeout(this.timer);
    const marks: Diagnostic[] = [];
    if (error?.span) {
      const [start, to] = error.span;
      // What is missing at the end is marked on the last letter.
      const from = Math.max(0, Math.min(start, program.trimEnd().length - 1));
      marks.push({ from, to: Math.min(to, program.length), severity: "error", message: explain(error) });
    }
    const [mark] = marks;
    this.mistake.textContent = mark ? `Line ${this.view.state.doc.lineAt(mark.from).number}: ${mark.message}` : "";
    this.view.dispatch(setDiagnostics(this.view.state, marks));
  }

  private async check() {
    const program = this.text;
    try {
      await this.engine.ask({ op: "check", program });
      this.underline(program);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.underline(program, error);
    }
  }

  private async complete(context: CompletionContext) {
    const word = context.matchBefore(NAME);
    const within = syntaxTree(context.state).resolveInner(context.pos, -1).name;
    // After one letter, Enter would often take a completion where a new line was meant.
    if (["comment", "string"].includes(within) || (!context.explicit && (word?.text.length ?? 0) < 2)) return null;
    const from = word?.from ?? context.pos;
    if (/(^|[^.])\.$/.test(context.state.sliceDoc(Math.max(0, from - 2), from))) return null;
    this.builtIn ??= this.engine.eval<Help[]>('[help(name) for name in split(help().names, " ")]');
    const builtIn = (await this.builtIn).map(({ name, usage, summary }) => ({
      label: name,
      detail: usage.slice(name.length),
      info: summary.replaceAll("`", ""),
    }));
    const bound = [...this.text.matchAll(new RegExp(`(${NAME.source})(\\([^()]*\\))? *=(?!=)`, "gu"))];
    const labels = new Set([...KEYWORDS, ...bound.map((match) => match[1]!)]);
    const all = [...[...labels].map((label) => ({ label })), ...builtIn.filter(({ label }) => !labels.has(label))];
    // A name that is whole needs no completion, and Enter after it begins a new line.
    if (!context.explicit && all.some(({ label }) => label === word?.text)) return null;
    return { from, options: all.filter(({ label }) => label.includes(word?.text ?? "")) };
  }
}
