export const EXAMPLES = {
  integers: 'int sum(int a, int b, int c, int d, int e, int f, int g, int h, int i, int j);',
  mixed: 'double mix(int a, float b, double c, long long d, float e);',
  small: 'struct pair { int id; float weight; double price; };\nstruct pair update(char c, struct pair p);',
  floats: 'typedef struct { float x, y, z; } vec3;\nvec3 scale(vec3 v, float k);',
  large: 'struct box { char tag; long long v[3]; };\nstruct box grow(struct box b, int n);',
  variadic: 'int printf(const char *format, ..., int n, float x, char c);',
};

export interface Example {
  title: string;
  text: string;
}

export function addTitles<Key extends string>(texts: Record<Key, string>, titles: Record<Key, string>): Example[] {
  return (Object.keys(texts) as Key[]).map((key) => ({ title: titles[key], text: texts[key] }));
}
