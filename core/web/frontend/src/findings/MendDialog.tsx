import { closeDialog } from "../state/panels";
import { Dialog } from "../ui/Dialog";
import { MendProposal } from "./MendProposal";
import { MendSides } from "./MendSides";
import { mendStep } from "./mendState";

/** Fixes all errors in two steps: the author says what is true, and then approves the changes. */
export function MendDialog() {
  return (
    <Dialog title="Fix all errors" wide onClose={closeDialog}>
      {mendStep.value === "sides" ? <MendSides /> : <MendProposal />}
    </Dialog>
  );
}
