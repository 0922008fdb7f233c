void swap(int *a, int *b) {
  int old = *a;
  *a = *b;
  *b = old;
}

int distance(int low, int high) {
  if (low > high) swap(&low, &high);
  return high - low;
}
