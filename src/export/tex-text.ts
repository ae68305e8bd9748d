/** Any text as ASCII that pdflatex sets with its own fonts and no package. */

const MATHS: Partial<Record<string, string>> = {
  ...{ θ: '\\theta', ρ: '\\rho', χ: '\\chi', ι: '\\iota', π: '\\pi', σ: '\\sigma', µ: '\\mu', μ: '\\mu' },
  ...{
    α: '\\alpha',
    β: '\\beta',
    γ: '\\gamma',
    δ: '\\delta',
    η: '\\eta',
    λ: '\\lambda',
    Δ: '\\Delta',
    Σ: '\\Sigma',
  },
  ...{ '⊕': '\\oplus', '⊗': '\\otimes', '×': '\\times', '·': '\\cdot', '¬': '\\neg', '±': '\\pm', '−': '-' },
  ...{ '←': '\\leftarrow', '→': '\\rightarrow', '↑': '\\uparrow', '↓': '\\downarrow', '‖': '\\|' },
  ...{ '⋘': '<\\mkern-8mu<\\mkern-8mu<', '⋙': '>\\mkern-8mu>\\mkern-8mu>', '∧': '\\wedge', '∨': '\\vee' },
  ...{
    '≤': '\\leq',
    '≥': '\\geq',
    '≠': '\\neq',
    '≈': '\\approx',
    '∞': '\\infty',
    '÷': '\\div',
    '√': '\\surd',
    '✓': '\\surd',
    '✕': '\\times',
  },
  ...{ '<': '<', '>': '>', '|': '|', '{': '\\{', '}': '\\}', '\\': '\\backslash' },
};

const WORDS: Partial<Record<string, string>> = {
  ...{ '#': '\\#', '%': '\\%', '&': '\\&', _: '\\_', $: '\\symbol{36}', '^': '\\^{}', '~': '\\~{}' },
  // A pair of braces keeps these from joining into a dash or a Spanish mark.
  ...{ '-': '-{}', '`': '{}`', '"': "''", ' ': '\\ ' },
  ...{ '–': '--{}', '—': '---{}', '‘': '{}`', '’': "'", '“': '{}``', '”': "''", '…': '\\ldots{}' },
  ...{ '′': "$'$", '″': "$''$", '½': '\\textsuperscript{1}\\kern-.1em/\\kern-.1em\\textsubscript{2}' },
};

function character(sign: string, isMono: boolean): string {
  // The typewriter font has every ASCII sign in its place.
  if (isMono && /[#$%&<>\\^_{|}~"]/.test(sign)) return `\\symbol{${sign.charCodeAt(0)}}`;
  const maths = MATHS[sign];
  if (maths) return `\${${maths}}$`;
  if (sign !== ' ' && /\p{Zs}/u.test(sign)) return /[\u2000-\u2003]/.test(sign) ? '\\enspace{}' : '~';
  const unknown = `[U+${sign.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}]`;
  return WORDS[sign] ?? (/[ -~]/.test(sign) ? sign : unknown);
}

export function texText(text: string, isMono = false): string {
  return text.replace(/([⁰¹²³⁴-⁹⁻]+)|([₀-₉]+)|./gsu, (found, raised?: string, lowered?: string) => {
    if (!raised && !lowered) return character(found, isMono);
    return `\\text${raised ? 'super' : 'sub'}script{${texText(found.normalize('NFKC'))}}`;
  });
}

/** For \href inside another command's argument, in lines that TeX joins again. */
export function texAddress(href: string): string {
  const encoded = href.replace(/[^\w:/?#&=%.,+@~!*'();[\]-]/gu, (sign) => encodeURIComponent(sign));
  return (encoded.match(/.{1,100}/g) ?? []).map((line) => line.replace(/[#%&]/g, '\\$&')).join('%\n');
}
