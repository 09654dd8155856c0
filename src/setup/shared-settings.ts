// Edits dogear's hooks in a file of `hooks.<Event>[].hooks[]` groups that the user and other tools also write to.
import { isDeepStrictEqual } from 'node:util';
import type { Node } from 'jsonc-parser';
import type { SharedHook } from '../hosts/contract/setup.ts';
import { asObject, isObject } from '../text/json.ts';
import { isHookCommand } from './hook-command.ts';
import { append, endOf, lineEndOf, remove, replace } from './json-edits.ts';
import { BadSettings, hasComments, itemsOf, member, treeOf, valueOfText } from './json-tree.ts';

interface InstalledHook {
  event: string;
  command: Node;
  /** The outermost part of the file that is there only for this hook. */
  extent: Node;
}

/** Climbs from a handler through its group, event and `hooks`, while each holds nothing else, not even a comment. */
function extentOf(text: string, inner: Node, [outer, ...further]: Node[]): Node {
  if (!outer || inner.parent?.children?.length !== 1) return inner;
  const around = text.slice(outer.offset, inner.offset) + text.slice(endOf(inner), endOf(outer));
  return hasComments(around) ? inner : extentOf(text, outer, further);
}

function installedHooksIn(text: string, hostName: string): InstalledHook[] {
  const hooks = member(text, treeOf(text), 'hooks');
  const hooksProperty = hooks?.parent;
  if (hooks?.type !== 'object' || !hooksProperty) return [];
  return (hooks.children ?? []).flatMap((eventProperty) => {
    const [name, groups] = eventProperty.children ?? [];
    return itemsOf(groups).flatMap((group) =>
      itemsOf(member(text, group, 'hooks')).flatMap((handler) => {
        const command = member(text, handler, 'command');
        if (!command || !isHookCommand(command.value, hostName)) return [];
        return {
          event: String(name?.value),
          command,
          extent: extentOf(text, handler, [group, eventProperty, hooksProperty]),
        };
      }),
    );
  });
}

export function hookedEvents(text: string, hostName: string): string[] {
  return installedHooksIn(text, hostName).map(({ event }) => event);
}

function addHook(text: string, hook: SharedHook, command: string): string {
  const root = treeOf(text);
  if (!root) {
    const lineEnd = lineEndOf(text);
    return addHook(`${text}${text.trim() && lineEnd}{}${lineEnd}`, hook, command);
  }
  const group = {
    ...(hook.matcher && { matcher: hook.matcher }),
    hooks: [{ type: 'command', command, ...hook.options }],
  };
  const hooks = member(text, root, 'hooks');
  if (!hooks) return append(text, root, { [hook.event]: [group] }, 'hooks');
  if (hooks.type !== 'object') throw new BadSettings(text, hooks.offset, '"hooks" must be an object');
  const groups = member(text, hooks, hook.event);
  if (!groups) return append(text, hooks, [group], hook.event);
  if (groups.type !== 'array') throw new BadSettings(text, groups.offset, `"${hook.event}" must be a list`);
  return append(text, groups, group);
}

/** One edit towards the wanted hooks; the same text when none is left to make. */
function nextEdit(text: string, hostName: string, wanted: SharedHook[], command: string): string {
  const installed = installedHooksIn(text, hostName);
  const missing = wanted.find(({ event }) => !installed.some((hook) => hook.event === event));
  if (missing) return addHook(text, missing, command);
  const kept = wanted.map(({ event }) => installed.find((hook) => hook.event === event));
  const surplus = installed.findLast((hook) => !kept.includes(hook));
  if (surplus) return remove(text, surplus.extent);
  const outdated = installed.find((hook) => hook.command.value !== command);
  return outdated ? replace(text, outdated.command, command) : text;
}

/** The settings without dogear's hooks. Built from parsed values, so that it can check the edits made by offset. */
function otherSettingsIn(text: string, hostName: string): unknown {
  const { hooks, ...rest } = valueOfText(text);
  const listed = (value: unknown): unknown[] => (Array.isArray(value) ? value : [value]);
  const handlers = Object.entries(asObject(hooks)).flatMap(([event, groups]) =>
    listed(groups).flatMap((group) => {
      if (!isObject(group)) return [[event, group]];
      return listed(group.hooks)
        .filter((handler) => !isHookCommand(asObject(handler).command, hostName))
        .map((handler) => [event, { ...group, hooks: handler }]);
    }),
  );
  return { rest, handlers };
}

/**
 * The text in which dogear's hooks are exactly the `wanted` ones. New groups go last. An existing hook keeps the
 * options that the user gave it, and its position, to which Codex ties an approval.
 */
export function withHooks(text: string, hostName: string, wanted: SharedHook[], command: string): string {
  let edited = text;
  for (let previous: string | undefined; previous !== edited; ) {
    previous = edited;
    edited = nextEdit(edited, hostName, wanted, command);
  }
  if (!isDeepStrictEqual(otherSettingsIn(edited, hostName), otherSettingsIn(text, hostName))) {
    throw new BadSettings(text, 0, 'the edit would have changed other settings');
  }
  return edited;
}
