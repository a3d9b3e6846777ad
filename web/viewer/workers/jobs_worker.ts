// What takes too long for the page's own thread: rendering a format, and comparing.
import { diff } from "../../../src/answers/diff/diff.ts";
import type { Inventory } from "../../../src/inventory/types.ts";
import { render } from "../../../src/output/formats/render.ts";
import { readSaved } from "../saved_inventory.ts";
import type { JobRequests } from "./jobs.ts";
import { joinPieces, type Piece } from "./pieces.ts";
import { serve } from "./remote.ts";

function requestsForOneInventory(): JobRequests {
  const pieces: Piece[] = [];
  let inventory: Inventory | undefined;
  const shown = () => inventory ??= joinPieces(pieces);
  return {
    take: (piece) => Promise.resolve(void pieces.push(piece)),
    render: (format, viewer) => Promise.resolve(new Blob([render(shown(), format, { viewer })])),
    async compare(file, isNewer) {
      const other = await readSaved(file);
      return isNewer ? diff(shown(), other) : diff(other, shown());
    },
  };
}

serve(requestsForOneInventory());
