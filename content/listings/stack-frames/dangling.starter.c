int *square(int n) {
  int result = n * n;
  return &result;
}

int sum_of_squares(int a, int b) {
  int *first = square(a);
  int *second = square(b);
  return *first + *second;
}
