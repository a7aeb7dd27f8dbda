// The token: taken from the address or the sign-in form, and kept in this browser.

const KEY = "potato-token";
let held = null; // for a browser that allows no storage

export const token = () => stored((storage) => storage.getItem(KEY)) ?? held;

export function keepToken(value) {
  held = value;
  stored((storage) => (value ? storage.setItem(KEY, value) : storage.removeItem(KEY)));
}

/** The token in an address that `potato page` printed, or null. */
export const tokenIn = (address) => new URLSearchParams(address.split("#")[1]).get("token");

function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}
