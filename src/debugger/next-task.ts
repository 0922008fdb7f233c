/** Lets the page paint and take input. A timer would do too, but browsers hold each one back by 4 ms. */
export function waitForNextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(undefined);
  return new Promise((resolve) => (port1.onmessage = resolve));
}
