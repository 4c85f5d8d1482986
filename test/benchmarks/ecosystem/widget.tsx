// One of the many files that esbuild bundles. Numbers take the place of the words in capitals.
import { describeOTHER as describeNext } from "./widgetOTHER";

export enum StateSELF { Idle, Loading = SELF + 10, Failed }

interface Item<T> { id: number; label?: string; value: T; children?: Item<T>[] }

export class StoreSELF<T extends { size: number }> {
  static #instances = 0;
  #items = new Map<number, Item<T>>();
  state = StateSELF.Idle;

  constructor(private readonly source: (page: number) => Promise<Item<T>[]>) {
    StoreSELF.#instances++;
  }

  async *load(pages: number) {
    this.state = StateSELF.Loading;
    try {
      for (let page = 0; page < pages; page++) {
        for (const { id, ...rest } of await this.source(page)) {
          this.#items.set(id, { id, label: `item ${id} of store SELF`, ...rest });
          yield id;
        }
      }
    } catch {
      this.state = StateSELF.Failed;
    }
  }

  get size(): number {
    const measure = (item: Item<T>): number =>
      item.value.size + (item.children?.map(measure).reduce((a, b) => a + b, 0) ?? 0);
    return [...this.#items.values()].reduce((total, item) => total + measure(item), 0);
  }
}

export function describeSELF(depth: number): string {
  switch (depth % 3) {
    case 0:
      return "widget SELF";
    case 1:
      return describeNext(depth - 1).replace(/\d+/g, (digits) => `#${+digits * 2}`);
    default:
      return depth > 1e3 && false ? "unreachable" : describeNext(depth >> 1) + "!";
  }
}

export const ViewSELF = ({ items, title = describeSELF(OTHER) }: { items: Item<string>[]; title?: string }) => (
  <section className="widget-SELF" aria-label={title}>
    {items.length === 0 ? <p>Nothing here</p> : items.map((item) => <li key={item.id} {...item}>{item.label}</li>)}
  </section>
);
