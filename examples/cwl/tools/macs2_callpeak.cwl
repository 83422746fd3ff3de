cwlVersion: v1.2
class: CommandLineTool
baseCommand: [macs2, callpeak, -n, sample]
inputs:
  treatment:
    type: File
    inputBinding: { prefix: -t }
  genome_size:
    type: string
    inputBinding: { prefix: -g }
outputs:
  peaks:
    type: File
    outputBinding: { glob: sample_peaks.narrowPeak }
