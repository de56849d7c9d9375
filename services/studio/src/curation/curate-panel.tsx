import "./curation.css";
import { api } from "../api";
import { NamedPicture } from "../designs/named-picture";
import { Picture } from "../designs/picture";
import { Icon } from "../ui/icon";
import { More } from "../ui/more";
import { Section } from "../ui/section";
import { usePages } from "../ui/use-pages";
import { connect, curated, withhold } from "./curating";
import { Importing } from "./importing";

interface Props {
  catalog: string;
  /** The open path's. */
  ends?: [string, string];
  onEdit: (pair: [string, string]) => void;
}

const PAGE_SIZE = 20;

export function CuratePanel({ catalog, ends, onEdit }: Props) {
  const connections = usePages(
    async (pageToken) => {
      const page = await api.connections.listConnections({ catalog, pageSize: PAGE_SIZE, pageToken });
      return { ...page, items: page.connections };
    },
    [curated.value],
  );
  const withheld = usePages(
    async (pageToken) => {
      const page = await api.connections.listWithheld({ catalog, pageSize: PAGE_SIZE, pageToken });
      return { ...page, items: page.designs };
    },
    [curated.value],
  );
  return (
    <>
      <Section
        title="Pins and bans"
        hint={
          connections.value?.length === 0
            ? "None yet. Choose the words under a design in a path to pin or ban that hop."
            : undefined
        }
      >
        {ends && (
          <button type="button" class="button small" onClick={() => onEdit(ends)}>
            <Icon name="pin" /> Connect this path’s two ends
          </button>
        )}
        <ul class="rows">
          {connections.value?.map((connection) => {
            const { first, second, caption, banned } = connection;
            return (
              <li key={first + second}>
                <button type="button" class="pair" title="Change it" onClick={() => onEdit([first, second])}>
                  <NamedPicture name={first} />
                  <NamedPicture name={second} />
                  <span class="row-text">
                    <b>{banned ? "Banned" : "Pinned"}</b> {caption}
                  </span>
                </button>
                <Remove
                  label={banned ? "Lift the ban" : "Unpin"}
                  onClick={() => connect(connection, undefined, connection)}
                />
              </li>
            );
          })}
        </ul>
        <More list={connections} />
      </Section>
      <Importing catalog={catalog} />
      <Section
        title="Withheld"
        hint={
          withheld.value?.length === 0
            ? "None. Withhold, in a design’s menu, keeps it out of searches, paths and the map, and from visitors."
            : undefined
        }
      >
        <ul class="rows">
          {withheld.value?.map((design) => (
            <li key={design.name}>
              <span class="pair">
                <Picture design={design} size="small" />
                <span class="row-text">{design.title}</span>
              </span>
              <Remove label={`Let ${design.title} back in`} onClick={() => withhold(design, false)} />
            </li>
          ))}
        </ul>
        <More list={withheld} />
      </Section>
    </>
  );
}

function Remove({ label, onClick }: { label: string; onClick: () => void }) {
  return (
    <button type="button" class="button small quiet round" aria-label={label} title={label} onClick={onClick}>
      <Icon name="close" />
    </button>
  );
}
