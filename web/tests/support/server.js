import { once } from "node:events";
import { createServer } from "node:http";
import sirv from "sirv";

/**
 * A plain static server on a free loopback port.
 * @param {string} folder
 * @param {RegExp} [missing] Addresses that it does not serve.
 * @returns {Promise<{ url: string, close: () => Promise<void> }>}
 */
export async function serve(folder, missing) {
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) =>
    missing?.test(request.url ?? "") ? response.writeHead(404).end() : files(request, response),
  ).listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return {
    url: `http://127.0.0.1:${port}/`,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
