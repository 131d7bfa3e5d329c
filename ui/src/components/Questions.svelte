<script lang="ts">
  import { sessions } from "../state/sessions.svelte";
  import Checkup from "./Checkup.svelte";
  import Dialog from "./Dialog.svelte";
  import ExploreQuestions from "./explore/ExploreQuestions.svelte";
  import FailureDialog from "./FailureDialog.svelte";
  import FileDialog from "./FileDialog.svelte";
  import KeysDialog from "./KeysDialog.svelte";
  import NameDialog from "./NameDialog.svelte";
  import ReviewQuestions from "./review/ReviewQuestions.svelte";
  import RigDialog from "./rig/RigDialog.svelte";
  import StepDialog from "./StepDialog.svelte";
  import ValuesDialog from "./ValuesDialog.svelte";

  const question = $derived(sessions.question);
</script>

{#key question}
  {#if question?.kind === "create" || question?.kind === "rename" || question?.kind === "extract"}
    <NameDialog kind={question.kind} />
  {:else if question?.kind === "delete"}
    <Dialog
      title="Delete {sessions.open?.name}?"
      action="Delete"
      work={() => sessions.request({ kind: "delete" })}
    >
      <p>Its folder and all that is in it are deleted. This cannot be undone.</p>
    </Dialog>
  {:else if question?.kind === "keys"}
    <KeysDialog />
  {:else if question?.kind === "checkup"}
    <Dialog title="This computer"><Checkup /></Dialog>
  {:else if question?.kind === "rig"}
    <RigDialog />
  {:else if question?.kind === "edit"}
    <StepDialog from={question.from} to={question.to} block={question.block} />
  {:else if question?.kind === "file"}
    <FileDialog was={question.was} />
  {:else if question?.kind === "values"}
    <ValuesDialog {...question} />
  {:else if question?.kind === "failure" && sessions.open?.failed}
    <FailureDialog failed={sessions.open.failed} />
  {:else if question?.kind === "explore" || question?.kind === "unread"}
    <ExploreQuestions {question} />
  {:else if question}
    <ReviewQuestions {question} />
  {/if}
{/key}
