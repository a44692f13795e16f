import { reasonAmong } from "./left-out.js";

function errorsAbove({ parent }) {
  return parent ? [...errorsAbove(parent), ...parent.errors()] : [];
}

function describeError({ stack, message, diff }) {
  return [stack ?? message, diff].filter(Boolean).join("\n").replace(/^/gm, "    ");
}

/** A Vitest reporter that tells a test which was left out from one which failed. */
export class Report {
  passed = 0;
  failed = 0;
  /** Names of tests and files, by the reason for leaving them out. */
  #leftOut = new Map();

  leaveOut(name, reason) {
    this.#leftOut.set(reason, [...(this.#leftOut.get(reason) ?? []), name]);
  }

  #fail(name, errors) {
    this.failed += 1;
    console.log(`FAILED  ${name}\n${errors.map(describeError).join("\n")}`);
  }

  #judge(test, name) {
    const { state, errors: own = [], note } = test.result();
    const errors = [...errorsAbove(test), ...own];
    const reason = reasonAmong(errors) ?? test.meta().leftOut ?? note;
    if (reason) this.leaveOut(name, reason);
    else if (errors.length > 0) this.#fail(name, errors);
    else if (state !== "passed") this.leaveOut(name, "It was skipped, or its name was not asked for.");
    else {
      this.passed += 1;
      console.log(`passed  ${name}`);
    }
  }

  onTestModuleEnd(file) {
    const tests = [...file.children.allTests()];
    if (tests.length === 0 && file.errors().length > 0) this.#fail(file.relativeModuleId, file.errors());
    for (const test of tests) this.#judge(test, `${file.relativeModuleId} > ${test.fullName}`);
  }

  onTestRunEnd(_files, unhandled) {
    for (const error of unhandled) if (!reasonAmong([error])) this.#fail("outside any test", [error]);
  }

  summary() {
    const lists = [...this.#leftOut].map(([reason, names]) =>
      [`\nLeft out. ${reason}`, ...names].join("\n  "),
    );
    const leftOut = [...this.#leftOut.values()].flat().length;
    return [...lists, `\n${this.passed} passed, ${this.failed} failed, ${leftOut} left out.`].join("\n");
  }
}
