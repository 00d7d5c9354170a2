import { start } from "./app.js";
import { stayAwake } from "./device.js";
import { Connection } from "./net/connection.js";
import { lobbyUrl } from "./page.js";

start((credentials, listeners) => new Connection(lobbyUrl, credentials, listeners));
stayAwake();
