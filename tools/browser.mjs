// The browser that design-loop itself would use.
import { execSync } from 'node:child_process';

export const executablePath = process.env.DESIGN_LOOP_BROWSER
  ?? execSync('command -v chromium-headless-shell || command -v google-chrome || command -v chromium').toString().trim();
