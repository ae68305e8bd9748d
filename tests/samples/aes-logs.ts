/** Small logs of AES with the key and input of FIPS 197, appendix B. */
export const KEY = '2b7e151628aed2a6abf7158809cf4f3c';

/** The round constant is doubled without reducing, which spoils the last two. */
export const WRONG_ROUND_KEYS = ['2b7e151628aed2a6abf7158809cf4f3c', 'a0fafe1788542cb123a339392a6c7605', 'f2c295f27a96b9435935807a7359f67f', '3d80477d4716fe3e1e237e446d7a883b', 'ef44a541a8525b7fb671253bdb0bad00', 'd4d1c6f87c839d87caf2b8bc11f915bc', '6d88a37a110b3efddbf98641ca0093fd', '4e54f70e5f5fc9f384a64fb24ea6dc4f', 'ead27321b58dbad2312bf5607f8d292f', 'b77766f302fadc2133d129414c5c006e', 'fd14f9daffee25fbcc3f0cba80630cd4']
  .map((key, round) => `round key ${round}: ${key}`)
  .join('\n');

/** Round 1 by itself, whose round key is never added. */
export const ONE_ROUND_LINK =
  '#/v1/debug/aes?key=a0fafe1788542cb123a339392a6c7605&one-round=1&start=0.add-key:193de3bea0f4e22b9ac68d2ae9f84808&at=1.add-key&found=046681e5e0cb199a48f8d37a2806264c&cause=skip:add-key';
