// Requests to the robot. Whatever goes wrong is thrown as a Problem, worded for people.

import { token } from "./token.js";

export class Problem extends Error {
  constructor(message, status = 0) {
    super(message);
    this.status = status;
  }
}

export async function request(route, options = {}) {
  const headers = { Authorization: `Bearer ${token()}`, "Content-Type": "application/json" };
  const response = await fetch(route, { ...options, headers }).catch(() => {
    throw new Problem("Potato is not answering. Check that it is running.");
  });
  if (response.ok) return response;
  const { error, hint } = await response.json().catch(() => ({}));
  throw new Problem([error ?? `The answer was ${response.status}.`, hint].join("\n").trim(), response.status);
}

export async function get(route, query) {
  return (await request(query ? `${route}?${new URLSearchParams(query)}` : route)).json();
}

export async function post(route, body = {}) {
  return (await request(route, { method: "POST", body: JSON.stringify(body) })).json();
}
