/** Links that people may have kept. Add to this list; never change an entry. */
const COUNTING = '000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f';

export const FROZEN_LINKS = [
  {
    link: '#/v1/step/xoodoo',
    at: 'input',
    state: '0'.repeat(96),
    view: { show: 'both', options: { layout: 'depth' } },
  },
  {
    link: `#/v1/step/xoodoo?input=${COUNTING}202122232425262728292a2b2c2d2e2f&n=6&flip=input:5&at=6.rho-east&select=1.theta:339&show=difference&layout=flat`,
    at: '6.rho-east',
    state: '1f3f3a296d4e0a1e5259becacf5e060a347702902a30a527c3e7dc4683e5f016a1393b1d2bf76b189618055ef87330bc',
    view: {
      selection: { position: 1, bit: 339 },
      show: 'difference',
      options: { layout: 'flat' },
      experiment: { flips: { input: [5] } },
    },
  },
  {
    link: `#/v1/step/subterranean?input=${COUNTING}01&rounds=2&flip=input:24&flip=input:256&at=2.pi&order=powers`,
    at: '2.pi',
    state: '65baeed9be202e440b55dff9dcf639dd3e4ce97d4cc307a884705bdf5b21da8f00',
    view: { options: { order: 'powers' }, experiment: { rounds: 2, flips: { input: [24, 256] } } },
  },
  {
    link: `#/v1/step/saturnin?input=000102030405060708090a0b0c0d0e0f80000000000000000000000000000000&key=${COUNTING}&domain=6&flip=key:1&at=2.sr-slice&apart=40&turn=-30`,
    at: '2.sr-slice',
    state: '880888089415060625273123202201010202484c61454347c48c430380884606',
    view: {
      options: { layout: 'cube', apart: '40', turn: '-30', tilt: '16' },
      experiment: { rounds: 20, flips: { key: [1] } },
    },
  },
  {
    link: '#/v1/step/orthros?input=a947436710924ccd47f2d571deea8f05&key=4a2be60e3db6abe0c03eaec66fd05d0c&at=12.sum&show=values',
    at: '12.sum',
    state: 'e4cec0d077a3401d8c4d07b6d5196e5f',
    view: { show: 'values' },
  },
  {
    link: '#/v1/step/xoodoo?skip=iota&at=12.rho-east',
    at: '12.rho-east',
    state: '0'.repeat(96),
    view: { experiment: { skip: ['iota'] } },
  },
  {
    link: '#/v1/step/aes?input=3243f6a8885a308d313198a2e0370734&key=2b7e151628aed2a6abf7158809cf4f3c&flip=input:0&at=1.mix-columns&select=1.shift-rows:13',
    at: '1.mix-columns',
    state: '046681e5e0cb199a48f8d37a2806264c',
    view: { selection: { position: 3, bit: 13 }, experiment: { rounds: 10, flips: { input: [0] } } },
  },
];

/** Outputs are from the designers' known-answer files, or worked out with independent code. */
export const FROZEN_MODE_LINKS = [
  {
    link: '#/v1/mode/xoodoo?scheme=xoodyak-hash&message=616263&text=message&at=2',
    output: '661f71b331a0c1214441c4b4a811697e9109bc0b3c4e1e647c4d1127b18e2a1e',
    view: { stage: 1, text: ['message'], panel: 'construction' },
  },
  {
    link: '#/v1/mode/xoodoo?scheme=xoodyak-cyclist&key=000102030405060708090a0b0c0d0e0f&nonce=1011&counter=202122&call=absorb:616263&call=encrypt:00010203&call=ratchet&call=squeeze-key:16&panel=speed',
    output: '8ae9f6134341c964738774f40b660cdf1d7cea57',
    view: { panel: 'speed' },
  },
  {
    link: '#/v1/mode/subterranean?scheme=subterranean-sae&key=000102030405060708090a0b0c0d0e0f&nonce=000102030405060708090a0b0c0d0e0f&ad=00010203&ad=&message=00010203&message=616263&tamper=2.tag:7',
    output: '7e07f0ce6fc39a039c3d3d1e2938dd89556399d5665a0956f43b8f2ff2e65d7660351c0c5685fa',
    view: { tamper: { part: 'tag', index: 1, bit: 7 } },
  },
  {
    link: '#/v1/mode/aes?scheme=aes-gcm&message=0388dace60b6a392f328c2b971b2fe78ab6e47d42cec13bd&length=8&decrypt=1',
    output: '00000000000000000000000000000000',
    view: { mode: { decrypt: true, length: 8 } },
  },
];

/** `expected` is from a correct log, and `found` from a faulty one: xoodoo-vhdl.txt and xoodoo-steps.txt. */
export const FROZEN_DEBUG_LINKS = [
  {
    link: `#/v1/debug/xoodoo?input=${COUNTING}202122232425262728292a2b2c2d2e2f&at=1.rho-east&found=18ebc26bef6969ed42a28260e52821eeab3b2fbbbd6135ed393f393b2f65236d22330f1e5146786f8031adbce5f2ccdb&cause=amount:rho-east-z:1:9`,
    expected:
      '18ebc26bef6969ed42a28260e52821eeab3b2fbbbd6135ed393f393b2f65236d9199070f2823bcb7c098565e7279e6ed',
    where: 'lanes (0, 2), (1, 2), (2, 2) and (3, 2)',
    causes: [/plane 2 by 9/],
  },
  {
    // FIPS 197, appendix B: the state after round 1's SubBytes, with its first byte undriven.
    link: '#/v1/debug/aes?input=3243f6a8885a308d313198a2e0370734&input-from=log&key=2b7e151628aed2a6abf7158809cf4f3c&at=1.sub-bytes&found=002711aee0bf98f1b8b45de51e415230&undriven=ff000000000000000000000000000000',
    expected: 'd42711aee0bf98f1b8b45de51e415230',
    where: 'byte 0',
    causes: [],
  },
  {
    // The same appendix, checked from a logged state, with ShiftRows left out.
    link: '#/v1/debug/aes?start=1.sub-bytes:d42711aee0bf98f1b8b45de51e415230&at=1.shift-rows&found=d42711aee0bf98f1b8b45de51e415230&cause=skip:shift-rows',
    expected: 'd4bf5d30e0b452aeb84111f11e2798e5',
    where: '',
    causes: [/shift-rows is left out/],
  },
];

/** A Xoodyak hash of the empty string that has skipped the empty block. */
export const FROZEN_DEBUG_MODE_LINK = '#/v1/debug/xoodoo?scheme=xoodyak-hash&found=8dd8d589bffc63a9';

export const FROZEN_SABER_LINKS = [
  {
    link: '#/v1/saber/saber?at=keygen.matrix-product&select=300',
    decapsulated: '156533536c8435f82cc36fc1ef9528dedc49223dda0091617dc1acaf6058d1ca',
    drawn: 'saber-keygen-matrix-product.svg',
  },
  {
    link: '#/v1/saber/firesaber?panel=noise&flip=ct:0&select=7',
    decapsulated: '40dea298be748d655e65c08fd6e8ff5b1ff8ad4ed5a2e9a6dc2e64e1d2756027',
    drawn: 'firesaber-noise-dial.svg',
  },
];
