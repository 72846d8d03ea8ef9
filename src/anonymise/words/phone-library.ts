import type * as library from 'libphonenumber-js/min';
import { lazy, requirePackage } from './package-data.js';

/** Loaded on first use, since it is dozens of modules and most threads never ask it. */
export const phoneLibrary = lazy((): typeof library => requirePackage('libphonenumber-js/min'));
