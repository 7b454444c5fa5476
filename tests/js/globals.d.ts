// What tsc cannot learn from the scripts themselves.
// biome-ignore-all lint/suspicious/noExplicitAny: see the lookups below

// Django's /jsi18n.js
declare function gettext(sentence: string): string;
declare function pgettext(context: string, sentence: string): string;
declare function ngettext(one: string, many: string, count: number): string;
declare function interpolate(sentence: string, values: object, named?: boolean): string;

// Only the template knows what kind of element a lookup finds, so none needs a cast.
interface Document {
  getElementById(id: string): any;
}
interface ParentNode {
  querySelector(selectors: string): any;
  querySelectorAll(selectors: string): NodeListOf<any>;
}
interface Element {
  closest(selectors: string): any;
}
