// On the page that follows the deleting of an account. Any sooner, and a wrong password would clear the device.

import { clearDevice } from "./clearing.js";

clearDevice();
