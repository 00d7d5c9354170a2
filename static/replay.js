import { start } from "./app.js";
import { Recording } from "./net/recording.js";

start((_credentials, listeners) => new Recording(listeners));
