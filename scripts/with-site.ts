import { chromium, type Browser } from '@playwright/test';
import { serve } from '../src/server.ts';
import { launchOptions } from './browser.ts';

/** Runs a task with the built site served and Chromium open. */
export async function withSite(task: (browser: Browser, url: string) => Promise<void>): Promise<void> {
  const site = await serve({ port: 0 });
  const browser = await chromium.launch(launchOptions());
  try {
    await task(browser, site.url);
  } finally {
    await browser.close();
    await site.close();
  }
}
