import fc from 'fast-check';

// Seeded, so that a failing property fails again.
fc.configureGlobal({ seed: 257 });
