// Finds the syntax, built-ins and DOM APIs in a script that Safari lacks. TypeScript's checker tells which interface a
// member belongs to.
import ts from 'typescript';
import { elementEntries } from './markup.js';
import { childrenOf, descendantsOf, entryAt, lacks, lastKey } from './support.js';
import { syntaxOf } from './syntax.js';

const NAMESPACES = ['api', 'javascript.builtins', 'javascript.builtins.Intl'];

/** By name, the entries of every interface that has such a member, and of the global of that name. */
const MEMBERS = new Map();
for (const path of NAMESPACES.flatMap(childrenOf).flatMap((owner) => [owner, ...childrenOf(owner)])) {
  const name = lastKey(path).replace(/_static$/, '');
  MEMBERS.set(name, [...(MEMBERS.get(name) ?? []), path]);
}

const globalEntries = (name) => [...NAMESPACES.slice(0, 2), 'api.Window'].map((owner) => `${owner}.${name}`);

/** The entry for an interface, which TypeScript may name a little differently. */
function interfaceEntry(name) {
  const plain = name
    .replace(/^Readonly|Constructor$|^I(?=Arguments)/, '')
    .replace(/^IteratorObject$/, 'Iterator')
    .replace(/^Console$/, 'console')
    .replace(/^(Big)?(Int|Uint|Float)\d+(Clamped)?Array$/, 'TypedArray');
  return [name, plain].flatMap((key) => NAMESPACES.map((owner) => `${owner}.${key}`)).filter(entryAt);
}

/** The members of an object literal that have a plain name, each with its `name` and its `value` if that is text. */
function propertiesOf(node) {
  if (!node || !ts.isObjectLiteralExpression(node)) return [];
  return node.properties
    .filter(({ name }) => name?.text)
    .map(({ name, initializer }) => ({ name: name.text, value: initializer?.text }));
}

class Resolver {
  #program;
  #checker;

  /** @param {ts.Program} program */
  constructor(program) {
    this.#program = program;
    this.#checker = program.getTypeChecker();
  }

  /** The paths of the entries for what a node uses, leaving out its children. Some may name no entry. */
  entriesOf(node) {
    if (ts.isIdentifier(node)) return this.#identifier(node);
    if (ts.isPropertyAccessExpression(node)) return this.#member(node.expression, node.name.text);
    if (ts.isElementAccessExpression(node) && ts.isStringLiteral(node.argumentExpression))
      return this.#member(node.expression, node.argumentExpression.text);
    if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent) && !node.dotDotDotToken)
      return this.#member(node.parent, (node.propertyName ?? node.name).text);
    return ts.isCallOrNewExpression(node) ? this.#call(node) : [];
  }

  #isBuiltIn(symbol) {
    return symbol?.declarations?.some((node) => this.#program.isSourceFileDefaultLibrary(node.getSourceFile()));
  }

  #identifier(node) {
    const isName = node.parent.name === node && !ts.isShorthandPropertyAssignment(node.parent);
    if (isName || node.parent.propertyName === node || !MEMBERS.has(node.text)) return [];
    const symbol = this.#checker.resolveName(node.text, node, ts.SymbolFlags.Value | ts.SymbolFlags.Alias, false);
    return !symbol || this.#isBuiltIn(symbol) ? globalEntries(node.text) : [];
  }

  /** The built-in interfaces that a type is or inherits from, nearest first. */
  #interfacesOf(type) {
    if (type.isIntersection()) return type.types.flatMap((part) => this.#interfacesOf(part));
    const { symbol } = type;
    if (symbol?.name === 'globalThis') return ['Window'];
    const declared = type.target ?? type;
    const bases = declared.isClassOrInterface() ? this.#checker.getBaseTypes(declared) : [];
    // A DOM class, such as `URL` in `URL.canParse`, has the nameless type of its variable.
    const name = symbol?.name === '__type' ? symbol.declarations[0].parent.name?.text : symbol?.name;
    return [...(name && this.#isBuiltIn(symbol) ? [name] : []), ...bases.flatMap((base) => this.#interfacesOf(base))];
  }

  #member(receiver, name) {
    const type = this.#checker.getNonNullableType(this.#checker.getTypeAtLocation(receiver));
    if (type.flags & ts.TypeFlags.Any) {
      if (ts.isParenthesizedExpression(receiver)) return this.#member(receiver.expression, name); // a cast
      // With no type to go by, a name counts if every interface that has it is lacking. One in lower case is more
      // likely a member of a message.
      const paths = (/[A-Z]/.test(name) && MEMBERS.get(name)) || [];
      return paths.every((path) => lacks(path)) ? paths.slice(0, 1) : [];
    }
    return (type.isUnion() ? type.types : [type]).flatMap((part) => {
      const names = this.#interfacesOf(this.#checker.getApparentType(part));
      const owners = names.flatMap(interfaceEntry);
      const paths = owners.flatMap((owner) => [`${owner}.${name}`, `${owner}.${name}_static`]);
      if (names.includes('Window')) paths.push(...globalEntries(name));
      if (names.includes('CSSStyleDeclaration'))
        paths.push(`css.properties.${name.replace(/[A-Z]/g, '-$&').toLowerCase()}`);
      return paths.find(entryAt) ?? [];
    });
  }

  #call(call) {
    const callee = call.expression;
    const [first, second] = call.arguments ?? [];
    const name = (callee.name ?? callee).text;
    if (name === 'addEventListener' && callee.name && first?.text)
      return [...this.#member(callee.expression, `${first.text}_event`), ...this.#options(call)];
    if ((name === 'setAttribute' || name === 'toggleAttribute') && first?.text)
      return [`html.global_attributes.${first.text}`];
    if (name === 'assign' && callee.expression?.text === 'Object')
      return propertiesOf(second).flatMap((property) => this.#member(first, property.name));
    // `element`, of ui/dom.js, takes attributes and listeners together.
    if ((name === 'element' || name === 'createElement') && first?.text) {
      const attributes = propertiesOf(second).map((property) => [property.name, property.value]);
      const listeners = attributes.flatMap(([key]) => this.#member(call, `${key}_event`));
      return [...elementEntries(first.text, attributes), ...listeners];
    }
    return this.#options(call);
  }

  /** The data has entries such as `options_preventScroll_parameter` below a method or a constructor. */
  #options(call) {
    const names = (call.arguments ?? []).flatMap(propertiesOf).map(({ name }) => name);
    if (names.length === 0 && !ts.isNewExpression(call)) return [];
    const callees = this.entriesOf(call.expression).filter((path) => entryAt(path) && !lacks(path));
    return callees.flatMap((callee) => {
      const path = ts.isNewExpression(call) ? `${callee}.${lastKey(callee)}` : callee;
      const isPassed = (entry) => names.some((name) => lastKey(entry).endsWith(`_${name}_parameter`));
      return [path, ...descendantsOf(path).filter(isPassed)];
    });
  }
}

/** @type {(program: ts.Program, file: ts.SourceFile) => import('./support.js').Use[]} */
export function lackingInScript(program, file) {
  const resolver = new Resolver(program);
  const uses = [];
  (function visit(node) {
    for (const path of new Set([...syntaxOf(node), ...resolver.entriesOf(node)])) {
      if (!lacks(path)) continue;
      const starts = [];
      for (let around = node; around !== file; around = around.parent) starts.push(around.getStart());
      const name = lastKey(path).replace(/^options_|_(static|event|parameter)$/g, '');
      uses.push({ name, path, offset: (node.name ?? node).getStart(), starts });
    }
    ts.forEachChild(node, visit);
  })(file);
  return uses;
}
