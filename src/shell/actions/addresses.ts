// What the address of a forge's page or API names.

const PAGE =
  /^https?:\/\/[^/]+\/(.+?)\/(?:-\/)?(?:(?:pull|issues|work_items|merge_requests)\/(\d+)|releases\/|commit\/)/;
const API = /^(?:https:\/\/[^/]+)?\/?repos\/([\w.-]+\/[\w.-]+)(?:\/(?:pulls|issues)\/(\d+))?/;

export interface Address {
  repository?: string;
  /** Of a pull request or an issue. */
  number?: string;
}

export function readAddress(address = ''): Address {
  const start = address.slice(0, 300);
  const [, repository, number] = API.exec(start) ?? PAGE.exec(start) ?? [];
  return { repository, number };
}
