// The field for a stream: read-only.

import { byId } from "../dom.js";
import { LiveField } from "../field/live.js";
import { connect } from "../link.js";

byId("live").append(new LiveField().element);
connect({ watchOnly: true });
