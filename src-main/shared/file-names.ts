// Windows has the strictest rules for a file's name, and cards and memory sticks follow them too.
const FORBIDDEN = /[<>:"/\\|?*\p{Cc}]+/gu;
/** The names of devices, which are reserved with any extension. */
const DEVICE = /^(con|prn|aux|nul|(com|lpt)[\d¹²³])(?= *(\.|$))/i;

/** A name for a file or folder that every system takes, from a user's text. One that they all take is unchanged. */
export function portableName(text: string): string {
  return (
    text
      .replace(FORBIDDEN, '-')
      .replace(/[. ]+$/, '')
      .replace(DEVICE, '$&_') || 'unnamed'
  );
}
