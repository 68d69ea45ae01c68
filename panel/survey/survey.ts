/** What `glyphwise study` puts into the page. */

export interface SurveyIcon {
  function: string;
  /** A PNG, in base64. */
  picture: string;
  /** The red, green and blue of the picture's rim. */
  backdrop: number[];
}

export interface Survey {
  id: string;
  name: string;
  icons: SurveyIcon[];
  iconsEach: number;
  iconPx: number;
}

export function readSurvey(): Survey {
  const stored = atob(document.getElementById("survey")?.textContent ?? "");
  return JSON.parse(new TextDecoder().decode(Uint8Array.from(stored, (byte) => byte.charCodeAt(0)))) as Survey;
}
