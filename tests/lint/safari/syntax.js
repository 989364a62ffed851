// Names the entries of the compatibility data for the syntax of ECMAScript 2022 and later. Safari 15.4 has all that is
// older, but for lookbehind.
import ts from 'typescript';

const isTopLevel = (node) => !ts.findAncestor(node, ts.isFunctionLike);
const declares = (node, flags) =>
  ts.isVariableDeclarationList(node) && (node.flags & ts.NodeFlags.BlockScoped) === flags;

const SYNTAX = {
  'classes.static.initialization_blocks': ts.isClassStaticBlockDeclaration,
  'classes.private_class_fields_in': (node) => ts.isBinaryExpression(node) && ts.isPrivateIdentifier(node.left),
  'operators.await.top_level': (node) => ts.isAwaitExpression(node) && isTopLevel(node),
  'operators.import.options_parameter': (node) =>
    ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword && node.arguments.length > 1,
  'statements.import.import_attributes': ts.isImportAttributes,
  'statements.import.defer': (node) => ts.isImportClause(node) && node.phaseModifier === ts.SyntaxKind.DeferKeyword,
  'statements.using': (node) => declares(node, ts.NodeFlags.Using),
  'statements.await_using': (node) => declares(node, ts.NodeFlags.AwaitUsing),
};

/** Each is tried on the groups of a pattern alone, without its escapes and character classes. */
const PATTERNS = {
  'regular_expressions.lookbehind_assertion': /\(\?<[=!]/,
  'regular_expressions.modifier': /\(\?[ims-]+:/,
  'regular_expressions.named_capturing_group.duplicate_named_capturing_groups': /\(\?<(\w+)>.*\(\?<\1>/,
};
const FLAGS = { d: 'builtins.RegExp.hasIndices', v: 'builtins.RegExp.unicodeSets' };

/** The fixed part of a string or a template. */
function textOf(node) {
  if (node && ts.isTemplateExpression(node))
    return [node.head, ...node.templateSpans.map(({ literal }) => literal)].map(({ text }) => text).join(' ');
  return node && ts.isStringLiteralLike(node) ? node.text : '';
}

/** The pattern and the flags, if the node makes a regular expression. */
function regExpOf(node) {
  if (ts.isRegularExpressionLiteral(node)) return /^\/(.*)\/(\w*)$/.exec(node.text).slice(1);
  if (ts.isCallOrNewExpression(node) && node.expression.text === 'RegExp')
    return [textOf(node.arguments?.[0]), textOf(node.arguments?.[1])];
  return ['', ''];
}

const keysWhere = (table, test) => Object.keys(table).filter((key) => test(table[key]));

/** The paths of the entries for the syntax of one node. */
export function syntaxOf(node) {
  const [pattern, flags] = regExpOf(node);
  const groups = pattern.replace(/\\./g, '').replace(/\[.*?\]/g, '');
  return [
    ...keysWhere(SYNTAX, (matches) => matches(node)),
    ...(groups ? keysWhere(PATTERNS, (feature) => feature.test(groups)) : []),
    ...[...flags].flatMap((flag) => FLAGS[flag] ?? []),
  ].map((path) => `javascript.${path}`);
}
