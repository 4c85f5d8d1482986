// Calls, objects, arrays, strings and regular expressions, for goja.

let seed = 1;
const random = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
const fibonacci = (n) => (n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2));

class Tree {
  constructor(key) {
    this.key = key;
    this.left = this.right = null;
  }
  insert(key) {
    const side = key < this.key ? "left" : "right";
    if (this[side]) this[side].insert(key);
    else this[side] = new Tree(key);
  }
  get height() {
    return 1 + Math.max(this.left?.height ?? 0, this.right?.height ?? 0);
  }
}

function growTree(size) {
  const root = new Tree(500000);
  for (let i = 0; i < size; i++) root.insert(random(1000000));
  return root.height;
}

function countPrimes(limit) {
  const composite = new Uint8Array(limit);
  let count = 0;
  for (let n = 2; n < limit; n++) {
    if (composite[n]) continue;
    count++;
    for (let multiple = n * n; multiple < limit; multiple += n) composite[multiple] = 1;
  }
  return count;
}

function commonWords(size) {
  const text = Array.from({ length: size }, () => random(20000).toString(36)).join(" ");
  const counts = new Map();
  for (const word of text.match(/[a-z]\w+/g)) counts.set(word, (counts.get(word) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1)).slice(0, 3);
}

function totalOrders(size) {
  const orders = Array.from({ length: size }, (_, id) => ({ id, price: random(10000) / 4, tags: [`t${id % 7}`] }));
  return JSON.parse(JSON.stringify(orders))
    .filter(({ tags }) => tags.includes("t3"))
    .reduce((sum, { price }) => sum + price, 0);
}

JSON.stringify([fibonacci(29), growTree(40000), countPrimes(700000), commonWords(150000), totalOrders(50000)]);
