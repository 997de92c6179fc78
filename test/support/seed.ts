import fc from 'fast-check';

// Seeded and quick. PROPERTY_RUNS raises the count for a long run.
fc.configureGlobal({ seed: 1, numRuns: Number(process.env.PROPERTY_RUNS ?? 40) });
