// Joins the page to the simulator, and keeps trying when the connection is lost.

import { sendTo, show, showLost } from "./main.js";

const RETRY_MS = 700;

function connect() {
  const socket = new WebSocket(`ws://${location.host}/device`);
  sendTo((order) => {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(order));
  });
  socket.onmessage = (message) => show(JSON.parse(message.data));
  socket.onclose = () => {
    showLost();
    setTimeout(connect, RETRY_MS);
  };
}

connect();
