import { api } from "../api";
import { useLoad } from "../ui/use-load";
import { Picture } from "./picture";

/** Shows a design of which only the name is known. One that has been deleted is a blank. */
export function NamedPicture({ name }: { name: string }) {
  const { value } = useLoad(() => api.catalogs.getDesign({ name }), [name]);
  return value ? <Picture design={value} size="small" /> : <span class="picture" />;
}
