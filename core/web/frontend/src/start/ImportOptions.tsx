import { useSignal } from "@preact/signals";
import { Checkbox, Field, textOrNull } from "../ui/Form";

const ENCODINGS: [string, string][] = [
  ["", "Work it out"],
  ["utf-8", "Unicode (UTF-8)"],
  ["utf-16", "Unicode (UTF-16)"],
  ["windows-1252", "Western, Windows"],
  ["macintosh", "Western, old Mac"],
  ["cp850", "Western, DOS"],
  ["windows-1250", "Central European, Windows"],
  ["iso-8859-2", "Central European, ISO"],
  ["windows-1257", "Baltic"],
  ["windows-1251", "Cyrillic, Windows"],
  ["koi8-r", "Cyrillic, KOI8"],
  ["cp866", "Cyrillic, DOS"],
  ["windows-1253", "Greek"],
  ["windows-1254", "Turkish"],
  ["windows-1255", "Hebrew"],
  ["windows-1256", "Arabic"],
  ["windows-1258", "Vietnamese"],
  ["cp874", "Thai"],
  ["gb18030", "Chinese, simplified"],
  ["cp950", "Chinese, traditional"],
  ["cp932", "Japanese, Shift JIS"],
  ["euc-jp", "Japanese, EUC"],
  ["cp949", "Korean"],
];

export function useImportOptions() {
  const fields = {
    encoding: useSignal(""),
    splitAt: useSignal(""),
    splitScenes: useSignal(false),
    matter: useSignal(false),
  };
  const query = () => ({
    encoding: textOrNull(fields.encoding),
    split_at: textOrNull(fields.splitAt),
    split_scenes: fields.splitScenes.value,
    matter_as_chapters: fields.matter.value,
  });
  return { fields, query };
}

interface Props {
  options: ReturnType<typeof useImportOptions>;
  isOpen: boolean;
  onChange: () => unknown;
}

/** Offers the corrections for a preview that is wrong. */
export function ImportOptions({ options: { fields }, isOpen, onChange }: Props) {
  /** Enter in a field shows the new preview, and must not import unseen. */
  function previewOnEnter(event: KeyboardEvent) {
    if (event.key !== "Enter" || event.isComposing || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    onChange();
  }
  return (
    <details ref={(details) => void (details && isOpen && details.setAttribute("open", ""))}>
      <summary>If the preview is wrong</summary>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it only hears the keys of the fields in it */}
      <div class="form" onChange={onChange} onKeyDown={previewOnEnter}>
        <div class="row">
          <Field
            label="Also start a chapter at lines that begin"
            value={fields.splitAt}
            placeholder="Day"
            hint="For headings that were missed."
          />
          <Field label="Encoding" value={fields.encoding} options={ENCODINGS} hint="If accents or quotes look wrong." />
        </div>
        <Checkbox label="Make each scene a chapter" value={fields.splitScenes} />
        <Checkbox label="Make chapters of the front and back matter" value={fields.matter} />
      </div>
    </details>
  );
}
