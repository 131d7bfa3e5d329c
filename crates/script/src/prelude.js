// Gives scripts their names, and follows secrets through them. `lookUp` and `send` are the engine's, and speak JSON.
(run, lookUp, send) => {
  const { parse, stringify } = JSON;
  const MAX_LOG_LINES = 50;
  const MAX_TEXT = 20000;
  const FALSE = /^(|false|no|off|undefined|null|0+\.?0*)$/i;
  let current;

  // A plain value in `output` is secret if a script stored it after reading a secret. Objects and functions may
  // share anything, so they are all secret once such a script has touched one.
  const secretKeys = new Set();
  let areObjectsSecret = false;
  const isObject = (value) => Object(value) === value;
  const touch = (key, value) => {
    current.touchedObjects ||= isObject(value);
    current.isSecret ||= isObject(value) ? areObjectsSecret : secretKeys.has(key);
    return value;
  };
  const output = new Proxy(
    {},
    {
      get: (all, key) => touch(key, all[key]),
      set(all, key, value) {
        secretKeys[current.isSecret ? "add" : "delete"](key);
        current.touchedObjects ||= isObject(value);
        return Reflect.set(all, key, value);
      },
    },
  );

  // Its message is ours and holds no secret.
  class Refusal extends Error {}

  const request = (url, { method = "GET", headers = {}, body } = {}) => {
    const texts = Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, String(value)]));
    const reply = parse(send(stringify({ method: method.toUpperCase(), url, headers: texts, body })));
    if (reply.Err) throw new Refusal(reply.Err);
    return reply.Ok;
  };
  const by = (method) => (url, options) => request(url, { ...options, method });
  const http = { request, get: by("GET"), post: by("POST"), put: by("PUT"), delete: by("DELETE") };

  // As a screen shows it, such as "-$1,234.50" or "1 234,5 kg". A comma before three digits groups thousands.
  const number = (text) => {
    const all = String(text).match(/\d+(?:[.,]\d+|[\s']\d{3}(?!\d))*|\.\d+/g) ?? [];
    if (all.length !== 1) throw new Error(`“${text}” does not hold exactly one number`);
    const marks = all[0].replace(/[^.,]/g, "");
    const isWhole = /^(,,+|\.\.+)$/.test(marks) || (marks === "," && /^[1-9].*,\d{3}$/.test(all[0]));
    const digits = all[0].replace(isWhole ? /\D/g : /[\s']|[.,](?=.*[.,])/g, "").replace(",", ".");
    return (/[-−–][^\d\s]{0,3}\s?[\d.]/.test(text) ? -1 : 1) * Number(digits);
  };

  const integer = (low, high) => low + Math.floor(Math.random() * (high - low + 1));
  const pick = (all) => all[integer(0, all.length - 1)];
  const from = (words) => () => pick(words.split(" "));
  const stringOf =
    (signs) =>
    (count = 8) =>
      Array.from({ length: count }, () => pick(signs)).join("");
  const letters = stringOf("abcdefghijkmnopqrstuvwxyz");
  const firstName = from(
    "Ada Alan Amara Chen Diego Elena Farid Grace Hana Ivan Jonas Kofi Lena Mateo Nora Priya",
  );
  const lastName = from(
    "Adams Berg Costa Dubois Evans Garcia Haddad Ito Khan Lopez Meyer Novak Okafor Rossi Singh",
  );
  const random = {
    integer,
    pick,
    letters,
    firstName,
    lastName,
    digits: stringOf("0123456789"),
    name: () => `${firstName()} ${lastName()}`,
    email: () => `${firstName().toLowerCase()}.${letters(6)}@example.com`,
    city: from("Accra Berlin Cairo Denver Lagos Leeds Lima Madrid Mumbai Osaka Oslo Perth Porto Quito Seoul"),
    country: from("Brazil Canada Chile Egypt France Ghana India Italy Japan Kenya Mexico Norway Peru Poland"),
    colour: from("black blue brown gold green grey orange pink purple red teal white yellow"),
  };

  const shown = (value) => (isObject(value) && !(value instanceof Error) ? stringify(value) : String(value));
  const log = (...values) => {
    const line = values.map(shown).join(" ").slice(0, MAX_TEXT).toWellFormed();
    if (current.log.length < MAX_LOG_LINES) current.log.push(current.isSecret ? "•••" : line);
  };

  const builtIn = { __proto__: null, output, http, json: parse, number, random };
  builtIn.console = { log, info: log, warn: log, error: log };
  const unknownNames = {
    has: () => true,
    get(usual, name) {
      if (typeof name !== "string" || name in usual) return usual[name];
      const variable = name === "output" ? null : parse(lookUp(name));
      if (!variable && !(name in builtIn)) current.unknownName ??= name;
      current.isSecret ||= Boolean(variable?.is_secret);
      return variable ? variable.value : builtIn[name];
    },
    set(_, name) {
      throw new Refusal(
        `${String(name)} is not declared. Write \`let\` before it, or keep it in \`output\` for later steps`,
      );
    },
  };
  Object.setPrototypeOf(globalThis, new Proxy(Object.prototype, unknownNames));

  const valueOf = (value) => {
    const isPattern = value instanceof RegExp;
    const isText =
      isPattern || ["string", "boolean", "bigint"].includes(typeof value) || Number.isFinite(value);
    const text = isText ? String(isPattern ? value.source : value).toWellFormed() : null;
    const isTooLong = text?.length > MAX_TEXT;
    return {
      text: isTooLong ? null : text,
      kind: isTooLong
        ? `over ${MAX_TEXT} characters`
        : isObject(value)
          ? "an object"
          : isText
            ? "a text"
            : String(value),
      is_true: typeof value === "string" ? !FALSE.test(value.trim()) : Boolean(value),
      is_pattern: isPattern,
      is_secret: current.isSecret,
      unknown_name: current.unknownName,
    };
  };

  const causeOf = (error) => {
    const line = /<input>:(\d+)/.exec(error?.stack)?.[1];
    const isShown = !current.isSecret || error instanceof Refusal;
    const message = isShown
      ? shown(error?.message ?? error)
      : "its message is hidden, since it has read a secret";
    return `${message}${line && current.source.includes("\n") ? `, at its line ${line}` : ""}`
      .slice(0, MAX_TEXT)
      .toWellFormed();
  };

  return {
    begin(source) {
      const own = { source, isSecret: false, touchedObjects: false, log: [] };
      own.result = () => ({ Err: "it waits for a promise that is never kept" });
      current = own;
      (async () => run(source))().then(
        (value) => (own.result = () => ({ Ok: valueOf(value) })),
        (error) => (own.result = () => ({ Err: causeOf(error) })),
      );
    },
    end() {
      areObjectsSecret ||= current.isSecret && current.touchedObjects;
      return stringify({ result: current.result(), log: current.log });
    },
  };
};
