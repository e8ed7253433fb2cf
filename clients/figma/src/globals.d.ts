/** The gateway's address, which `barsmith plugin figma` writes above the code. */
declare const GATEWAY: string;
