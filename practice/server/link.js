/** Runs tasks in order, each no sooner than the current latency after it was added. */
function delayLine(latency) {
  let tail = Promise.resolve();
  let waiting = 0;
  return (task) => {
    if (waiting === 0 && latency() === 0) return task();
    const due = new Promise((resolve) => setTimeout(resolve, latency()));
    waiting += 1;
    tail = tail.then(async () => {
      await due;
      waiting -= 1;
      task();
    });
  };
}

/** One browser tab's connection. */
export class Link {
  #socket;
  #outbound;
  #syncs = [];

  constructor(socket, userId, { latency, onMessage, onClose }) {
    this.#socket = socket;
    this.#outbound = delayLine(latency);
    this.userId = userId;
    const inbound = delayLine(latency);
    socket.on("message", (text) => inbound(() => this.#receive(text, onMessage)));
    socket.on("close", () =>
      inbound(() => {
        onClose();
        for (const resolve of this.#syncs.splice(0)) resolve();
      }),
    );
  }

  #receive(text, onMessage) {
    try {
      const message = JSON.parse(text);
      if (message.type === "sync") this.#syncs.shift()?.();
      else onMessage(message);
    } catch {
      this.#socket.close(1007, "Malformed message");
    }
  }

  send(message) {
    this.sendText(JSON.stringify(message));
  }

  sendText(text) {
    this.#outbound(() => this.#socket.send(text));
  }

  /** Resolves once the page has dealt with everything sent so far, or has gone. */
  sync() {
    return new Promise((resolve) => {
      this.#syncs.push(resolve);
      this.send({ type: "sync" });
    });
  }

  close() {
    this.#socket.terminate();
  }
}
