import { pageData } from "../page.js";

/**
 * For what is too large for a socket message.
 * @param {string} route Under the table's own address.
 * @param {File[]} files
 * @param {Record<string, string>} fields
 * @returns {Promise<any>}
 */
export async function postToTable(route, files, fields) {
  const body = new FormData();
  for (const file of files) body.append("file", file);
  for (const [name, value] of Object.entries(fields)) body.append(name, value);
  try {
    return await (await fetch(`${pageData.key}/${route}`, { method: "POST", body })).json();
  } catch {
    return {
      ok: false,
      faults: ["That did not get through. Check the connection, and that the file is not too large."],
    };
  }
}
