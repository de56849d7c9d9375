import "./theme.css";
import { render } from "preact";
import { Gate } from "./access/gate";
import { watchForTokens } from "./access/token";

watchForTokens();
const root = document.getElementById("studio");
if (root) render(<Gate />, root);
