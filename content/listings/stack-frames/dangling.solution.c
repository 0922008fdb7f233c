void square(int n, int *result) {
  *result = n * n;
}

int sum_of_squares(int a, int b) {
  int first, second;
  square(a, &first);
  square(b, &second);
  return first + second;
}
