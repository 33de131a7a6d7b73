import { ENTITY_TYPES } from "../api/types";
import { route } from "../state/route";
import { CastOverview } from "./CastOverview";
import { EntityList } from "./EntityList";
import { EntityPage } from "./EntityPage";
import { asOf, useEntities } from "./entities";

/** Shows the list of people, places and things beside the one that the address names. */
export function WorldPage() {
  const [given, name] = route.value.parts;
  const type = ENTITY_TYPES.find((each) => each === given);
  const entities = useEntities(asOf.value);
  return (
    <div class="world">
      <EntityList entities={entities} />
      {name ? (
        <EntityPage key={`${type}:${name}`} name={name} type={type} />
      ) : (
        <CastOverview entities={entities.data.value ?? []} />
      )}
    </div>
  );
}
