// Plays the piezo's notes with the spacing that they had on the device.

const LOUDEST = 0.07;
const FULL_DUTY = 65535;
const LEAD_S = 0.03; // notes arrive in bunches, so they are played a little late
const LONGEST_LEAD_S = 0.15;
const LONGEST_NOTE_S = 3; // in case the rest that ends it never arrives
const QUIET_MS = 30000; // after which the audio rests, since even silence keeps a processor busy

let resting;
let audio, oscillator, volume;
let deviceToAudioS = -Infinity;
let muted = false;

// Browsers allow sound only after a click or a key press.
export function wake() {
  if (!audio && window.AudioContext) {
    audio = new AudioContext();
    oscillator = new OscillatorNode(audio, { type: "square" });
    volume = new GainNode(audio, { gain: 0 });
    oscillator.connect(new BiquadFilterNode(audio, { frequency: 5000 })).connect(volume).connect(audio.destination);
    oscillator.start();
  }
  audio?.resume();
  clearTimeout(resting);
  resting = setTimeout(() => audio?.suspend(), QUIET_MS);
}

export function silence() {
  volume?.gain.cancelScheduledValues(0).setValueAtTime(0, audio.currentTime);
}

export function mute(wanted) {
  muted = wanted;
  silence();
}

export function play(notes) {
  if (audio && notes.length) wake();
  if (muted || audio?.state !== "running") return;
  for (const [timeUs, hertz, duty] of notes) {
    const leadS = timeUs / 1e6 + deviceToAudioS - audio.currentTime;
    if (leadS < 0 || leadS > LONGEST_LEAD_S) deviceToAudioS = audio.currentTime + LEAD_S - timeUs / 1e6;
    const at = timeUs / 1e6 + deviceToAudioS;
    if (duty) oscillator.frequency.setValueAtTime(hertz, at);
    volume.gain
      .cancelScheduledValues(at)
      .setValueAtTime(LOUDEST * Math.sin((Math.PI * duty) / FULL_DUTY), at)
      .setValueAtTime(0, at + LONGEST_NOTE_S);
  }
}
