declare module 'ml-cart' {
  export class DecisionTreeClassifier {
    train(rows: number[][], labels: number[]): void;
    predict(rows: number[][]): number[];
  }
}
