import "@fontsource-variable/inter/wght.css";
import "@fontsource-variable/literata/wght.css";
import "@fontsource-variable/literata/wght-italic.css";
import "./styles/index.css";
import { render } from "preact";
import { App } from "./shell/App";
import { pollServer } from "./state/polling";
import { pressButtonsOnce } from "./ui/singlePress";

pollServer();
pressButtonsOnce();
render(<App />, document.getElementById("app") as HTMLElement);
